import { expose } from 'comlink';
import type { Progress } from '../core/progress';
import { messageOf } from '../core/refusal';
import { readMarket } from '../io/market/readMarket';
import type { InputFile } from '../io/read/files/inputFile';
import { dropKind } from '../io/read/models/dropKind';
import type { ReadOptions } from '../io/read/options';
import { questionIn } from '../io/read/doubts/question';
import { previewFiles, readDataset } from '../io/read/readDataset';
import { importOrAsk } from '../io/read/models/readImport';

const reader = {
  /** Published datasets come as archives. */
  warm: () => import('@zip.js/zip.js').then(() => {}),
  dropKind,
  market: readMarket,
  /** A refusal comes with what could be seen of the files, so that the reading can be corrected. */
  dataset: (files: InputFile[], options: ReadOptions, progress: Progress) =>
    readDataset(files, options, progress).catch(async (error: unknown) => ({
      problem: questionIn<ReadOptions>(error)?.cause ?? messageOf(error),
      question: questionIn<ReadOptions>(error),
      previews: await previewFiles(files, options).catch(() => []),
    })),
  model: importOrAsk,
};

export type Reader = typeof reader;

// Each of these would leave a call unanswered. As an error of the worker, it ends the reading with a message.
for (const failure of ['unhandledrejection', 'messageerror', 'securitypolicyviolation'])
  addEventListener(failure, () => reportError(new Error(failure)));

expose(reader);
