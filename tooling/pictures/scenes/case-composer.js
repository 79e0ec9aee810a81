import { caseStudies, pinUsers } from '../pinUsers.js';

export default { ...caseStudies, size: [1280, 800], show: pinUsers };
