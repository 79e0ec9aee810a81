import { methodChanged, readsFormat, settingsFormat } from '../../engine/settings/migration';
import { defaultSettings } from '../../engine/settings/settings';
import { engineVersion } from '../../engine/version';
import { demoReference, demoWithId, initialView, themes, viewNames, type ViewState } from '../view';
import { embedded } from './embed';
import { migrateView } from './linkMigration';
import { flatten, readSettings } from './storedSettings';

const sectionPrefix = '_';

/** The part of an address after `#`, which a browser never sends to a server. Every setting that is not null is spelled out. */
export function toLink(state: ViewState): string {
  const { view, data, settings, user, theme, embed, sections } = state.embed ? embedded(state) : state;
  const { b, ...rest } = flatten(settings);
  const fields = {
    v: settingsFormat,
    user,
    b,
    data: data.id,
    name: demoWithId(data.id) ? undefined : data.name,
    embed,
    theme: theme === 'auto' ? undefined : theme,
    engine: engineVersion,
    ...rest,
    ...Object.fromEntries(Object.entries(sections).map(([name, value]) => [sectionPrefix + name, value])),
  };
  const written = Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
  return `#/${view}?${new URLSearchParams(written)}`;
}

/** JSON where it is JSON; otherwise the text, which validation then names. */
function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The settings that a link spells out, by their dotted names. */
const settingsIn = (fields: URLSearchParams) =>
  Object.fromEntries(
    Object.entries(flatten(defaultSettings)).flatMap(([name, initial]) => {
      const text = fields.get(name);
      return text === null ? [] : [[name, typeof initial === 'string' ? text : parseValue(text)]];
    }),
  );

/** The view that a link describes, and what its reader should be told about it. */
export function fromLink(hash: string): { state: ViewState; remarks: string[] } {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const fields = new URLSearchParams(query);
  // Format 1 let a typed link leave its version out. One that names only a view has no numbers to keep.
  const typed = ['user', 'data', 'embed', ...Object.keys(settingsIn(fields))].some((name) =>
    fields.has(name),
  );
  const version = fields.get('v') ?? String(typed ? 1 : settingsFormat);
  if (!readsFormat(Number(version))) {
    const remark = `This link has format ${version}, and this Tangency reads up to format ${settingsFormat}. Update Tangency to open it.`;
    return { state: initialView, remarks: [remark] };
  }

  const { settings, corrections, changed } = readSettings(Number(version), settingsIn(fields));
  const remarks = corrections.map(
    ({ setting, problem }) => `In the link, ${setting} ${problem}. The default is used instead.`,
  );
  const view = viewNames.find((name) => name === path);
  if (path && !view) remarks.push(`The link names a view, “${path}”, that does not exist.`);
  const id = fields.get('data') ?? demoReference.id;
  const sections = [...fields]
    .filter(([name]) => name.startsWith(sectionPrefix))
    .map(([name, text]) => [name.slice(sectionPrefix.length), parseValue(text)]);
  const state: ViewState = {
    view: view ?? initialView.view,
    data: demoWithId(id) ?? { id, name: fields.get('name') ?? 'a dataset' },
    settings,
    user: fields.get('user') ?? undefined,
    theme: themes.find((name) => name === fields.get('theme')) ?? 'auto',
    embed: fields.get('embed') ?? undefined,
    sections: Object.fromEntries(sections),
  };
  const migrated = migrateView(Number(version), state);
  const engine = fields.get('engine') ?? engineVersion;
  // Lessons and homework use neither the method nor the engine.
  if (view !== 'learn' && (changed || migrated.changed)) remarks.push(methodChanged);
  else if (view !== 'learn' && engine !== engineVersion)
    remarks.push(
      `This was made with Tangency ${engine}. This is ${engineVersion}, which may give other numbers.`,
    );
  return { state: migrated.state, remarks };
}
