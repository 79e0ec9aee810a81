import * as v from 'valibot';
import { correctSettings, defaultSettings } from '../../engine/settings/settings';
import type { Pin } from '../../reports/casePanels';
import { workRows, type StoredRow } from '../formats/databaseFormat';
import { presentId } from '../library/library';
import { notify, offerUndo } from '../session';
import { setView, useView } from '../view';
import { defineViewPart } from '../viewPart';
import { whatIfSchema } from '../whatIf';
import { deleting, edit, inOrder, newId, nextAt, recordsOf, remove, useWork, type Records } from './work';

export const pinLimits = { panels: 4, title: 120, note: 500 };

const text = (length: number) => v.optional(v.pipe(v.string(), v.maxLength(length)));

const pinSchema = v.pipe(
  v.object({
    user: v.string(),
    b: v.nullable(v.number()),
    n: v.number(),
    model: v.custom<Pin['model']>((id) => typeof id === 'string'),
    estimator: v.custom<Pin['estimator']>((name) => typeof name === 'string'),
    history: v.optional(whatIfSchema),
    title: text(pinLimits.title),
    note: text(pinLimits.note),
    /** Kept, but no panel of the figure. */
    aside: v.optional(v.boolean()),
  }),
  v.check(
    ({ b, n, model, estimator }) =>
      !correctSettings(defaultSettings, { b, n, model, estimator }).corrections.length,
  ),
);

const shown = v.fallback(v.optional(v.boolean(), true), true);
const optionsSchema = v.object({
  attributes: shown,
  history: shown,
  lists: shown,
  heldOut: shown,
  reasons: v.fallback(v.optional(v.boolean()), undefined),
  sharedAxes: shown,
});

type PlainPin = v.InferOutput<typeof pinSchema>;
export type SavedPin = PlainPin & { id: string };
export type PanelChoices = v.InferOutput<typeof optionsSchema>;

/** A case study as a link or a project holds it. */
export const linkedSchema = v.object({
  ...optionsSchema.entries,
  pins: v.pipe(v.array(pinSchema), v.maxLength(1000)),
});
type Linked = v.InferOutput<typeof linkedSchema>;

export interface CaseStudy {
  /** The figure's panels. */
  pins: SavedPin[];
  aside: SavedPin[];
  options: PanelChoices;
  /** They came with a link or a project, and are not saved. */
  visiting: boolean;
}

function caseStudyOf(all: SavedPin[], options: unknown, visiting: boolean): CaseStudy {
  const pins = all.filter(({ aside }) => !aside).slice(0, pinLimits.panels);
  const aside = all.filter((pin) => !pins.includes(pin));
  return { pins, aside, options: v.parse(optionsSchema, options ?? {}), visiting };
}

/** `compute`, which runs again only when an argument has changed. */
function remembered<Args extends unknown[], T>(compute: (...args: Args) => T): (...args: Args) => T {
  let last: { args: Args; value: T } | undefined;
  return (...args) => {
    if (!last || args.some((arg, at) => arg !== last!.args[at])) last = { args, value: compute(...args) };
    return last.value;
  };
}

const ownFrom = remembered((records: Records, panels: Records) => {
  const all = inOrder(records).flatMap(([id, fields]) => {
    const { success, output } = v.safeParse(pinSchema, fields);
    return success ? { ...output, id } : [];
  });
  return caseStudyOf(all, panels.get(''), false);
});

const openData = () => useView.getState().data.id;
const ownCaseStudy = (data = openData()) => ownFrom(recordsOf(data, 'pin'), recordsOf(data, 'panels'));
const allOf = ({ pins, aside }: CaseStudy) => [...pins, ...aside];

const plain = ({ id: _id, aside: _aside, ...pin }: PlainPin & { id?: string }): Pin => pin;
const content = (pin: PlainPin) => JSON.stringify(v.parse(pinSchema, plain(pin)));

/** Gives each pin the id of a saved one that is the same in all, or else a new id. */
function identified(pins: PlainPin[], own: CaseStudy): SavedPin[] {
  const free = allOf(own);
  return pins.map((pin) => {
    const at = free.findIndex((other) => content(other) === content(pin));
    return { ...pin, id: at < 0 ? newId() : free.splice(at, 1)[0].id };
  });
}

const section = defineViewPart<Linked>('cases', linkedSchema, v.parse(linkedSchema, { pins: [] }));

const shownFrom = remembered(({ pins, ...options }: Linked, own: CaseStudy): CaseStudy => {
  const linked = caseStudyOf(identified(pins, own), options, true);
  const figure = (one: CaseStudy) => JSON.stringify([one.pins.map(({ id }) => id), one.options]);
  const known = linked.aside.every((pin) => allOf(own).some(({ id }) => id === pin.id));
  return !pins.length || (known && figure(linked) === figure(own)) ? own : linked;
});

/** The case study on the screen: that of a link, if it brought one that differs, or else the user's own. */
export const getCaseStudy = (): CaseStudy => shownFrom(section.get(), ownCaseStudy());

export function useCaseStudy(): CaseStudy {
  useView(getCaseStudy);
  return useWork(getCaseStudy);
}

export const isVisitingPins = (): boolean => getCaseStudy().visiting;
export const useOwnPinCount = (): number => useWork(() => allOf(ownCaseStudy()).length);

/** The case study on the screen, for a link. Only a project takes the pins that are set aside. */
export function caseStudyForLink({ whole = false } = {}): Linked | undefined {
  const { pins, aside, options } = getCaseStudy();
  const all = [...pins.map(plain), ...(whole ? aside.map((pin) => ({ ...plain(pin), aside: true })) : [])];
  return all.length ? { ...options, pins: all } : undefined;
}

/** Leaves a link's pins for the user's own. */
export function showOwnPins(): void {
  const { cases, ...sections } = useView.getState().sections;
  if (cases !== undefined) setView({ sections });
}

/** The rows that put `pins` first, as panels while there is room, and all other saved pins after them. */
function rowsOfFigure(data: string, pins: SavedPin[], others: SavedPin[]): StoredRow[] {
  const records = recordsOf(data, 'pin');
  let panels = 0;
  return [...pins, ...others].flatMap((pin, at) => {
    const aside = pin.aside || ++panels > pinLimits.panels || undefined;
    return workRows([data, 'pin', pin.id], { ...(!records.has(pin.id) && plain(pin)), at, aside });
  });
}

const besides = (pins: SavedPin[], own: CaseStudy) =>
  [...own.pins, ...own.aside.map((pin) => ({ ...pin, aside: true }))].filter(
    ({ id }) => !pins.some((pin) => pin.id === id),
  );

/** The rows that save a link's or a project's pins beside a dataset's own. */
export function rowsOfKeeping(data: string, pins: SavedPin[], options: PanelChoices): StoredRow[] {
  const own = ownCaseStudy(data);
  return [
    ...rowsOfFigure(data, pins, besides(pins, own)),
    ...workRows([data, 'panels', ''], allOf(own).length ? {} : options),
  ];
}

/** The rows that save a project's pins, if its dataset has none that they would have to share the figure with. */
export function rowsOfFirstPins(data: string, { pins, ...options }: Linked): StoredRow[] {
  const own = ownCaseStudy(data);
  return allOf(own).length ? [] : rowsOfKeeping(data, identified(pins, own), options);
}

/** Saves the pins of a link beside the user's own. Writing on them, or adding to them, does so too. */
export function keepPins(): void {
  const study = getCaseStudy();
  if (study.visiting) edit(rowsOfKeeping(openData(), allOf(study), study.options));
  showOwnPins();
}

/** Saves a pin, and says whether there was room for it in the figure. */
export function addPin(pin: Pin): boolean {
  keepPins();
  const data = openData();
  const room = ownCaseStudy().pins.length < pinLimits.panels;
  const at = nextAt(recordsOf(data, 'pin'));
  edit(workRows([data, 'pin', newId()], { ...pin, at, aside: !room || undefined }));
  return room;
}

export function editPin(id: string, change: Pick<SavedPin, 'title' | 'note' | 'aside'>): void {
  keepPins();
  edit(workRows([openData(), 'pin', id], change));
}

export function moveEarlier(id: string): void {
  keepPins();
  const own = ownCaseStudy();
  const at = own.pins.findIndex((pin) => pin.id === id);
  if (at < 1) return;
  const pins = own.pins.with(at, own.pins[at - 1]).with(at - 1, own.pins[at]);
  edit(rowsOfFigure(openData(), pins, besides(pins, own)));
}

export async function removePin({ id, user }: SavedPin): Promise<void> {
  const study = getCaseStudy();
  if (study.visiting)
    return section.set({ pins: allOf(study).flatMap(({ id: own, ...pin }) => (own === id ? [] : pin)) });
  showOwnPins();
  const data = openData();
  const undo = await remove([data, 'pin', id]);
  offerUndo(`Deleted the pin of user ${user}.`, () => undo(presentId(data)));
}

export function setPanelChoices(change: Partial<PanelChoices>): void {
  if (isVisitingPins()) return section.set(change);
  showOwnPins();
  edit(workRows([openData(), 'panels', ''], change));
}

/** Makes `pins` the figure. The earlier panels are set aside, but for those that only an earlier call made. */
export function arrangePins(pins: Pin[], change: Partial<PanelChoices>): void {
  showOwnPins();
  const [data, own] = [openData(), ownCaseStudy()];
  const records = recordsOf(data, 'pin');
  const panels = identified(pins, own);
  const isBare = ({ id, title, note }: SavedPin) => records.get(id)?.arranged && !title && !note;
  const others = besides(panels, own);
  const kept = others.filter((pin) => !isBare(pin)).map((pin) => ({ ...pin, aside: true }));
  edit([
    ...rowsOfFigure(data, panels, kept),
    ...panels.flatMap(({ id }) => (records.has(id) ? [] : workRows([data, 'pin', id], { arranged: true }))),
    ...others.filter(isBare).flatMap(({ id }) => deleting(workRows([data, 'pin', id], records.get(id)!))),
    ...workRows([data, 'panels', ''], change),
  ]);
  if (!own.pins.some((pin) => others.includes(pin) && !isBare(pin))) return;
  notify('info', 'Your earlier panels are set aside, below the new ones.', {
    label: 'Undo',
    run: () => openData() === data && arrangePins(own.pins.map(plain), own.options),
  });
}
