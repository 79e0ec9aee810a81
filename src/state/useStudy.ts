import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Study } from '../engine/study';
import { useSession } from './session';
import { useView } from './view';

/** The open dataset with its settings. It keeps its identity while b or the rule changes. */
export function useStudy(): Study | undefined {
  const dataset = useSession((session) => session.dataset);
  const imports = useSession((session) => session.imports);
  const settings = useView(useShallow(({ settings: { b: _b, rule: _rule, ...rest } }) => rest));
  return useMemo(() => dataset && { dataset, imports, settings }, [dataset, imports, settings]);
}

/** `value` as it was when no button or key was last held: slow work follows a drag on release. */
export function useSettled<T>(value: T): T {
  const held = useSession((session) => session.held);
  const [settled, setSettled] = useState(value);
  if (!held && !Object.is(settled, value)) setSettled(value);
  return held ? settled : value;
}
