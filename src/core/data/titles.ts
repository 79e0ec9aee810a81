/** "The" is an article wherever it stands. The others are also words, letters and places, so they need a film's year. */
const anywhere = 'The';
const inFilms = "The|A|An|Le|La|Les|L'|Un|Une|El|Los|Las|Il|Una|Der|Die|Das|Ein|Eine|Det|Den|De|Het|O|Os";

/** A name, or another name in brackets, that ends in a comma and an article. */
const filedUnder = (articles: string) => new RegExp(`(^|\\()([^()]+?), (${articles})(?=$| ?\\(|\\)|:)`, 'g');
const [general, film] = [anywhere, inFilms].map(filedUnder);

const year = /\s*\(\d{4}\)\s*$/;

/** A title as it is said, not as a catalogue files it: "Godfather, The (1972)" gives "The Godfather (1972)". Safe to repeat. */
export const readableTitle = (title: string): string =>
  title.includes(', ')
    ? title.replace(
        year.test(title) ? film : general,
        (whole, start: string, name: string, article: string) =>
          // As in "Die, Mommie, Die".
          name.split(/[ ,]/)[0] === article
            ? whole
            : `${start}${article}${article.endsWith("'") ? '' : ' '}${name}`,
      )
    : title;

/** Every dataset passes through this where it is read or loaded, so that views, figures and files need not. */
export const withReadableTitles = <T extends { titles: string[] }>(dataset: T): T => ({
  ...dataset,
  titles: dataset.titles.map(readableTitle),
});

/** A title without its year. */
export const shortTitle = (title: string): string => title.replace(year, '');
