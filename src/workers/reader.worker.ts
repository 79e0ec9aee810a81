import { expose } from 'comlink';
import type { Dataset } from '../core/data/dataset';
import type { Progress } from '../core/progress';
import { messageOf } from '../core/refusal';
import { readMarket } from '../io/market/readMarket';
import type { InputFile } from '../io/read/inputFile';
import { holdsModel } from '../io/read/models/modelFiles';
import type { ReadOptions } from '../io/read/options';
import { questionIn } from '../io/read/question';
import { previewFiles, readDataset } from '../io/read/readDataset';
import { readImport } from '../io/read/readImport';

const reader = {
  holdsModel,
  market: readMarket,
  /** A refusal comes with what could be seen of the files, so that the reading can be corrected. */
  dataset: (files: InputFile[], options: ReadOptions, progress: Progress) =>
    readDataset(files, options, progress).catch(async (error: unknown) => ({
      problem: questionIn<ReadOptions>(error)?.cause ?? messageOf(error),
      question: questionIn<ReadOptions>(error),
      previews: await previewFiles(files, options).catch(() => []),
    })),
  model: (files: InputFile[], ids: Pick<Dataset, 'userIds' | 'itemIds'>, progress: Progress) =>
    readImport(files, ids, progress),
};

export type Reader = typeof reader;

expose(reader);
