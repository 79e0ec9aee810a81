import { caseStudies, pinUsers } from '../pinUsers.js';

export default { ...caseStudies, show: pinUsers };
