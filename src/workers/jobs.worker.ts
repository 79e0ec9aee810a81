import { expose } from 'comlink';
import { runJob } from '../engine/runtime/runJob';

expose(runJob);
