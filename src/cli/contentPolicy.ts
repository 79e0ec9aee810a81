import { published } from '../io/read/building/published.ts';

const downloads = published.filter(({ direct }) => direct).map(({ folder }) => folder);

/**
 * The page may load only its own files, and connect only to its origin and to the datasets that it can download.
 * The build writes this into the page; the server also sends it as a header, which binds the workers too.
 */
export const contentPolicy = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self' data:",
  `connect-src 'self' ${downloads.join(' ')}`,
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
