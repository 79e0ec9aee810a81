import type { OnePage } from '../../core/onePage';

/** Each writer is loaded when it is asked for, as jsPDF and the fonts are large. */
export const reportFormats = {
  pdf: async (page: OnePage) => new Uint8Array(await (await import('./reportPdf')).reportPdf(page)),
  html: async (page: OnePage) => (await import('./reportHtml')).reportHtml(page),
};

export type ReportFormat = keyof typeof reportFormats;
