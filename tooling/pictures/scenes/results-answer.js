import { resultsOfShop } from '../demoShop.js';

export default { size: [1180, 900], margin: 24, show: resultsOfShop('The answer') };
