import { protocolOf } from '../engine/protocolOf';
import type { SectionId } from '../engine/protocols/protocol';
import type { Study } from '../engine/study';
import { adviceSection } from './advice';
import { kallooriSection } from './kalloori';
import type { Section } from './section';
import { tuningSection } from './tuning';
import { verdictSection } from './verdictCheck';
import { gainsSection } from './whoGains';
import { zhangSection } from './zhang';

const sections: Record<SectionId, Section<unknown>> = {
  advice: adviceSection,
  gains: gainsSection,
  tuning: tuningSection,
  verdict: verdictSection,
  zhang: zhangSection,
  kalloori: kallooriSection,
};

/** The parts of a study's report, in order. */
export const sectionsOf = (study: Study): Section<unknown>[] =>
  protocolOf(study).sections.map((id) => sections[id]);
