import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { runJob } from '../engine/runtime/runJob';

expose(runJob, nodeEndpoint(parentPort!));
