import { toLink } from '../../../state/formats/link';
import { initialView, useView } from '../../../state/view';
import { seedOf } from './assignment';
import { homework } from './state';

/** On a teacher's page, the link to hand out. It is built from nothing, so nothing private can come along. */
export function studentsLink(): string | undefined {
  const { version, title, topics, secret } = homework.get();
  if (!secret) return undefined;
  const { track } = (useView.getState().sections.learn ?? {}) as { track?: string };
  const sections = {
    learn: { page: 'homework', step: 0, track },
    homework: { version, title: title?.trim() || 'Homework', topics, seed: seedOf(secret) },
  };
  return new URL(toLink({ ...initialView, view: 'learn', sections }), location.href).href;
}
