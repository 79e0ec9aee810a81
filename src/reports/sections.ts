import { Engine } from '../engine/runtime/engine';
import { all } from '../engine/runtime/task';
import type { Study } from '../engine/study';
import { adviceSection, futureSection } from './advice';
import { basisSection } from './basis';
import { beyondAccuracySection, varietySection } from './beyondAccuracy';
import { newItemsSection, repeatsSection } from './fit';
import { forecastsSection } from './forecasts';
import { kallooriSection } from './kalloori';
import { liveTestSection } from './liveTest';
import { modelsSection } from './models';
import { overTimeSection } from './overTime';
import type { OnePage } from './print/onePage';
import type { ReportRequest, Section, SectionReport } from './section';
import { serveSection } from './serve';
import { tuningSection } from './tuning';
import { gainsSection } from './whoGains';
import { zhangSection } from './zhang';

/** Every part that a report can have, in order. */
export const sections: Section[] = [
  adviceSection,
  newItemsSection,
  futureSection,
  repeatsSection,
  serveSection,
  gainsSection,
  modelsSection,
  overTimeSection,
  beyondAccuracySection,
  varietySection,
  tuningSection,
  forecastsSection,
  zhangSection,
  kallooriSection,
  liveTestSection,
  basisSection,
];

export const sectionsOf = (study: Study): Section[] => sections.filter((section) => section.applies(study));

export type Written = SectionReport & { section: Section; heading: string };

/** Works some sections out, side by side. Those that have nothing to say are left out. */
export async function writeSections(
  some: Section[],
  study: Study,
  request: ReportRequest,
  engine: Pick<Engine, 'get'>,
): Promise<Written[]> {
  const numbers = await engine.get(all(some.map((section) => section.numbers(study, request))));
  return some.map((section, k) => ({ section, heading: section.title, ...section.write(study, numbers[k]) }));
}

export const reportFormats = ['pdf', 'html'] as const;

/** The answer as one page, for someone who has never seen the app. Each writer is loaded when it is asked for, as the fonts are large. */
export async function reportFile(
  format: (typeof reportFormats)[number],
  study: Study,
  request: ReportRequest,
  engine: Pick<Engine, 'get'>,
) {
  const answer = sectionsOf(study).filter(({ level }) => level === 'answer');
  const parts = (await writeSections(answer, study, request, engine)).filter(({ blocks }) => blocks.length);
  const page: OnePage = {
    title: `${study.dataset.name}: should each user get their own list, or the popular one?`,
    parts,
  };
  return format === 'pdf'
    ? (await import('./print/reportPdf')).reportPdf(page)
    : (await import('./print/reportHtml')).reportHtml(page);
}
