import { timeReader } from '../tables/dates';
import { parseNumber } from '../tables/numbers';
import { eachTextRow } from '../tables/text';
import { noNumber, unfit, type Format, type Sink } from './format';

export const NETFLIX_FORMAT = 'Netflix Prize blocks';

/** A line `movie:`, then a line `user,rating,date` for each of its ratings. */
export const netflix: Format = ({ source, lines = [] }, options) => {
  const [first = '', second = ''] = lines.filter((line) => line.trim());
  if (!/^\d+:\s*$/.test(first) || !/^\d+,\d(,|$)/.test(second)) return undefined;
  const read = (sink: Sink) => {
    const timeOf = timeReader([], options.dates);
    let item = '';
    const visit = ([user, rating = '', date = '']: string[], line: number) => {
      if (user.endsWith(':')) return void (item = user.slice(0, -1));
      if (!user) return sink.skip(line, 'no user', 0);
      const value = parseNumber(rating);
      if (value === undefined) return sink.skip(line, noNumber(rating, 'rating'), 1);
      const fault = unfit(value, 'ratings', options);
      if (fault) sink.skip(line, fault, 1);
      else sink.add({ user, item, value, time: timeOf(date), line });
    };
    return eachTextRow(source, ',', options.encoding, visit, sink.advance);
  };
  return { format: NETFLIX_FORMAT, holds: 'ratings', columns: { user: 0, rating: 1, time: 2 }, read };
};
