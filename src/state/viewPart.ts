import * as v from 'valibot';
import { notify } from './session';
import { useView } from './view';

/** A view's own part of the view state. */
export interface ViewPart<T> {
  use: () => T;
  get: () => T;
  set: (change: Partial<T>) => void;
}

/**
 * Gives a view state that travels in links and project files under `name`. What arrives is checked against
 * `schema` when the view first reads it, so the schema loads with the view.
 */
export function defineViewPart<T extends object>(
  name: string,
  schema: v.GenericSchema<unknown, T>,
  initial: T,
): ViewPart<T> {
  let last: { raw: unknown; value: T } = { raw: undefined, value: initial };
  function read(raw: unknown): T {
    if (raw === last.raw) return last.value;
    const result = raw === undefined ? undefined : v.safeParse(schema, raw);
    if (result?.issues) {
      const place = [name, v.getDotPath(result.issues[0])].filter(Boolean).join('.');
      // Not during a render.
      queueMicrotask(() =>
        notify('info', `The value of ${place} is not allowed, so the ${name} settings were reset.`),
      );
    }
    last = { raw, value: result?.success ? result.output : initial };
    return last.value;
  }
  const get = () => read(useView.getState().sections[name]);
  return {
    use: function useSection() {
      return useView(({ sections }) => read(sections[name]));
    },
    get,
    set(change) {
      const value = { ...get(), ...change };
      last = { raw: value, value };
      useView.setState(({ sections }) => ({ sections: { ...sections, [name]: value } }));
    },
  };
}
