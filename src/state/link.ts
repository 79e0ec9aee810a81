import { correctSettings, defaultSettings, type Settings } from '../engine/settings';
import { engineVersion } from '../engine/version';
import { demoReference, initialView, themes, viewNames, type ViewState } from './view';

/** The version of the link format. */
const format = 1;

const sectionPrefix = '_';

/** Settings by their dotted names, such as `bpr.factors`. */
const flatten = (settings: Settings): [string, unknown][] =>
  Object.entries(settings).flatMap(([name, value]) =>
    typeof value === 'object' && value
      ? Object.entries(value).map(([inner, leaf]): [string, unknown] => [`${name}.${inner}`, leaf])
      : [[name, value]],
  );

/** The part of an address after `#`, which a browser never sends to a server. Every setting is spelled out. */
export function toLink({ view, data, settings, user, theme, embed, sections }: ViewState): string {
  const { b, ...rest } = Object.fromEntries(flatten(settings));
  const fields = {
    user,
    b,
    data: data.id,
    name: data.id === demoReference.id ? undefined : data.name,
    embed,
    theme: theme === 'auto' ? undefined : theme,
    v: format,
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

function readSettings(fields: URLSearchParams) {
  const patch: Record<string, unknown> = {};
  for (const [name, initial] of flatten(defaultSettings)) {
    const text = fields.get(name);
    if (text === null) continue;
    const value = typeof initial === 'string' ? text : parseValue(text);
    const [outer, inner] = name.split('.');
    patch[outer] = inner ? { ...(patch[outer] as object), [inner]: value } : value;
  }
  return correctSettings(defaultSettings, patch);
}

/** The view that a link describes, and what its reader should be told about it. */
export function fromLink(hash: string): { state: ViewState; remarks: string[] } {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const fields = new URLSearchParams(query);
  const version = fields.get('v') ?? String(format);
  if (version !== String(format)) {
    const remark = `This link has format ${version}, and this Tangency reads format ${format}. Update Tangency to open it.`;
    return { state: initialView, remarks: [remark] };
  }

  const { settings, corrections } = readSettings(fields);
  const remarks = corrections.map(
    ({ setting, problem }) => `In the link, ${setting} ${problem}. The default is used instead.`,
  );
  const engine = fields.get('engine') ?? engineVersion;
  if (engine !== engineVersion) {
    remarks.push(
      `This was made with Tangency ${engine}. This is ${engineVersion}, which may give other numbers.`,
    );
  }
  const view = viewNames.find((name) => name === path);
  if (path && !view) remarks.push(`The link names a view, “${path}”, that does not exist.`);
  const id = fields.get('data') ?? demoReference.id;
  const sections = [...fields]
    .filter(([name]) => name.startsWith(sectionPrefix))
    .map(([name, text]) => [name.slice(sectionPrefix.length), parseValue(text)]);
  const state: ViewState = {
    view: view ?? initialView.view,
    data: id === demoReference.id ? demoReference : { id, name: fields.get('name') ?? 'a dataset' },
    settings,
    user: fields.get('user') ?? undefined,
    theme: themes.find((name) => name === fields.get('theme')) ?? 'auto',
    embed: fields.get('embed') ?? undefined,
    sections: Object.fromEntries(sections),
  };
  return { state, remarks };
}
