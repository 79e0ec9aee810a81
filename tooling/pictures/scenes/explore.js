/** The first screen, on MovieLens 100K. */
export default { data: 'ml-100k.zip' };
