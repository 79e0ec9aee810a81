import { dirt, separators, type ReadOptions } from '../../io/read/options';
import type { FileReport, ReadReport } from '../../io/read/report';
import { correct, type Draft } from '../../state/library/libraryFiles';
import { CheckField, NumberField, SelectField } from '../shared/controls/fields';
import css from './data.module.css';

export const encodings = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Western (1252)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic (1251)',
  'utf-16le': 'UTF-16',
  gb18030: 'Chinese (GB)',
  big5: 'Chinese (Big5)',
  shift_jis: 'Japanese (SJIS)',
  'euc-kr': 'Korean (EUC)',
};

type ReadingChoice =
  'layout' | 'separator' | 'header' | 'encoding' | 'decimal' | 'dates' | 'feedback' | 'where';

/** The reading options. One that is left on "auto" shows what the reader found. */
export function Corrections({
  draft,
  file,
  report,
}: {
  draft: Draft;
  file?: FileReport;
  report?: ReadReport;
}) {
  const { options } = draft;
  const change = (patch: ReadOptions) => void correct(draft, patch);
  const choice = (name: ReadingChoice, label: string, words: Record<string, string>, found?: string) => (
    <SelectField
      label={label}
      value={String(options[name] ?? '')}
      options={[['', found && words[found] ? `${words[found]} (auto)` : 'auto'], ...Object.entries(words)]}
      onChange={(value) =>
        change({
          [name]: value ? (name === 'header' ? value === 'true' : value) : undefined,
          // Roles by position mean nothing once the cells fall differently.
          ...((name === 'separator' || name === 'layout') && { columns: undefined }),
        })
      }
    />
  );
  const minimum = (name: 'minPerUser' | 'minPerItem', label: string) => (
    <NumberField
      label={label}
      value={options[name] ?? null}
      placeholder="1"
      onCommit={(count) =>
        count === null || (Number.isInteger(count) && count >= 0)
          ? change({ [name]: count ?? undefined })
          : 'Give a whole number.'
      }
    />
  );
  const scale = options.scale ?? (report ? [report.min, report.max] : [1, 5]);
  const scaleEnd = (end: 0 | 1, label: string) => (
    <NumberField
      label={label}
      value={options.scale?.[end] ?? null}
      placeholder={report && String(scale[end])}
      onCommit={(value) => {
        if (value === null) return change({ scale: undefined });
        const [min, max] = scale.with(end, value);
        return min < max && Number.isFinite(max - min)
          ? change({ scale: [min, max] })
          : 'The lowest must be below the highest.';
      }}
    />
  );
  const { keep = [] } = options;
  const found = [
    ...(report?.skipCauses ?? []).flatMap((cause) => cause.dirt ?? []),
    ...(report?.hindsight ? (['hindsight'] as const) : []),
  ];
  const pairs = report?.feedback === 'pairs';
  const rated = !report || report.feedback === 'ratings' || options.scale !== undefined;
  const text = !file?.preview || file.separator !== undefined;
  return (
    <div className={css.corrections}>
      {text && choice('separator', 'Separator', separators, file?.separator)}
      {choice(
        'header',
        'Header row',
        { true: 'yes', false: 'no' },
        file?.preview && String(Boolean(file.header)),
      )}
      {choice('encoding', 'Encoding', encodings, file?.encoding)}
      {text && choice('decimal', 'Decimal mark', { '.': 'point (4.5)', ',': 'comma (4,5)' })}
      {choice('dates', 'Dates', { 'day-first': 'day first', 'month-first': 'month first' })}
      {(!pairs || options.layout) &&
        choice('layout', 'Layout', {
          rows: 'row per rating',
          matrix: 'matrix',
          lists: 'list per user',
          rankings: 'ranking per user',
        })}
      {!pairs &&
        choice(
          'feedback',
          'Values are',
          { ratings: 'ratings', counts: 'counts', likes: 'likes' },
          report?.feedback,
        )}
      {rated && scaleEnd(0, 'Lowest rating')}
      {rated && scaleEnd(1, 'Highest rating')}
      <NumberField
        label="Code for “not rated”"
        value={options.missing ?? null}
        placeholder="none"
        onCommit={(missing) => change({ missing: missing ?? undefined })}
      />
      {options.where && choice('where', 'Rows with', { [options.where]: options.where })}
      {minimum('minPerUser', 'Minimum per user')}
      {minimum('minPerItem', 'Minimum per item')}
      {Boolean(options.minPerUser || options.minPerItem) && report?.from && (
        <CheckField
          checked={options.countAll ?? false}
          onChange={(all) => change({ countAll: all || undefined })}
        >
          Count minimums past the cut
        </CheckField>
      )}
      {[...new Set([...keep, ...found])].sort().map((kind) => (
        <CheckField
          key={kind}
          checked={keep.includes(kind)}
          onChange={(kept) => change({ keep: kept ? [...keep, kind] : keep.filter((one) => one !== kind) })}
        >
          Keep {dirt[kind]}
        </CheckField>
      ))}
      {report?.sampledFrom && (
        <NumberField
          label="Seed of the sample"
          value={options.sampleSeed ?? null}
          placeholder="1"
          onCommit={(seed) => change({ sampleSeed: seed ?? undefined })}
        />
      )}
    </div>
  );
}
