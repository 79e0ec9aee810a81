import { expose } from 'comlink';
import { readMarket } from '../io/market/readMarket';
import { dropKind } from '../io/read/models/dropKind';
import { importOrAsk } from '../io/read/models/readImport';
import { readingCalls } from './readingCalls';

const reader = {
  /** Published datasets come as archives. */
  warm: () => import('@zip.js/zip.js').then(() => {}),
  dropKind,
  market: readMarket,
  ...readingCalls,
  model: importOrAsk,
};

export type Reader = typeof reader;

// Each of these would leave a call unanswered. As an error of the worker, it ends the reading with a message.
for (const failure of ['unhandledrejection', 'messageerror', 'securitypolicyviolation'])
  addEventListener(failure, () => reportError(new Error(failure)));

expose(reader);
