// What `import … from 'tangency'` gives: the command's own functions, without its text and its files.

import { evaluation } from './evaluate';
import { explanation } from './explain';
import { open as openData, type Data } from './open';
import { recommendations } from './recommend';
import { jsonText } from './result';
import type * as promised from './tangency';

export { Refusal } from '../core/refusal';
export { Ambiguity } from '../io/read/doubts/question';

export const open: typeof promised.open = openData;

export const evaluate: typeof promised.evaluate = async (data, settings = {}, options = {}) =>
  JSON.parse(jsonText(await evaluation(data as Data, settings, options)));

export const explain: typeof promised.explain = async (data, user, settings = {}, options = {}) =>
  JSON.parse(jsonText(await explanation(data as Data, String(user), settings, options)));

export const recommend: typeof promised.recommend = (data, settings = {}, options = {}) =>
  recommendations(data as Data, settings, options);
