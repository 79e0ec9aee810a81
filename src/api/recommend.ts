import { exported } from '../engine/plan/export';
import { recommendationsTable } from '../reports/serve';
import { withEngine } from './nodeEngine';
import type { Data } from './open';
import { studyOf } from './study';
import type { Recommendation, Running, Settings } from './tangency.d';

/** The lines of `--recommendations`. */
export async function recommendations(
  data: Data,
  settings: Settings,
  options: Running & { asScored?: boolean },
): Promise<Recommendation[]> {
  const { study, request } = studyOf(data, settings);
  const lists = exported(study, request, Boolean(options.asScored));
  const { columns, rows } = recommendationsTable(
    study,
    await withEngine(options, (engine) => engine.get(lists)),
  );
  return rows.map(
    (row) => Object.fromEntries(columns.map((name, k) => [name, row[k]])) as unknown as Recommendation,
  );
}
