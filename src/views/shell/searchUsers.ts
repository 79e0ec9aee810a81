import type { Dataset } from '../../core/data/dataset';
import { plainWords, searchable } from '../../core/textMatch';
import { describeUser } from '../../reports/wording';

const mostMatches = 30;

/**
 * The first users that a query finds. One word may be the start of an id, and an exact id leads. Otherwise each
 * word must start a word of the user's attributes; a number must match whole, and after "age" it must be the age.
 */
export function searchUsers(dataset: Dataset, query: string): number[] {
  const { userIds, attributes } = dataset;
  const names = attributes.map(({ name }) => plainWords(name).at(-1));
  const words = plainWords(query);
  const phrases = words.map((word, k) => {
    if (!/^\d+$/.test(word)) return ` ${word}`;
    return names.includes(words[k - 1] ?? '') ? ` ${words[k - 1]} ${word} ` : ` ${word} `;
  });
  const exact = userIds.indexOf(query.trim());
  const found = exact < 0 ? [] : [exact];
  for (let user = 0; user < userIds.length && found.length < mostMatches; user++) {
    const byId = userIds[user].toLowerCase().startsWith(query.trim().toLowerCase());
    const about = `${searchable(describeUser(dataset, user))} `;
    const byWords = phrases.length > 0 && phrases.every((phrase) => about.includes(phrase));
    if (user !== exact && (byId || byWords)) found.push(user);
  }
  return found;
}
