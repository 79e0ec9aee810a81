import { messageOf } from '../core/refusal';
import { questionIn } from '../io/read/doubts/question';
import type { InputFile } from '../io/read/files/inputFile';
import type { ReadOptions } from '../io/read/options';
import { previewFiles, readDataset, readLabelFiles } from '../io/read/readDataset';

/** A refusal comes with what could be seen of the files, so that the reading can be corrected. */
const correctable =
  <More, Result>(read: (files: InputFile[], options: ReadOptions, more: More) => Promise<Result>) =>
  (files: InputFile[], options: ReadOptions, more: More) =>
    read(files, options, more).catch(async (error: unknown) => ({
      problem: questionIn<ReadOptions>(error)?.cause ?? messageOf(error),
      question: questionIn<ReadOptions>(error),
      previews: await previewFiles(files, options).catch(() => []),
    }));

export const readingCalls = { dataset: correctable(readDataset), labels: correctable(readLabelFiles) };
