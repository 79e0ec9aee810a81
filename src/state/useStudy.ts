import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { Refusal } from '../core/refusal';
import { splitFingerprint, withComparableImports } from '../engine/models/importSplits';
import type { Study } from '../engine/study';
import { useSession } from './session';
import { fresh, useTask } from './useTask';
import { useView } from './view';

const splitOfImports = (study: Study | undefined) =>
  study?.imports.length ? splitFingerprint(study) : undefined;

/** The open dataset with its settings and the imports that fit its split. It keeps its identity while b or the rule changes. */
export function useStudy(): Study | undefined {
  const dataset = useSession((session) => session.dataset);
  const imports = useSession((session) => session.imports);
  const settings = useView(useShallow(({ settings: { b: _b, rule: _rule, ...rest } }) => rest));
  const whole = useMemo(() => dataset && { dataset, imports, settings }, [dataset, imports, settings]);
  const { value: split, error } = fresh(useTask(splitOfImports, whole));
  // Where the split itself is refused nothing can be scored, and each view says why.
  const refused = error instanceof Refusal;
  return useMemo(
    () => (whole && !refused ? withComparableImports(whole, split) : whole),
    [whole, split, refused],
  );
}

/** `value` as it was when no button or key was last held: slow work follows a drag on release. */
export function useSettled<T>(value: T): T {
  const held = useSession((session) => session.held);
  const [settled, setSettled] = useState(value);
  if (!held && !Object.is(settled, value)) setSettled(value);
  return held ? settled : value;
}
