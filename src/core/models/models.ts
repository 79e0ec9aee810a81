import { bpr } from './bpr';
import { buyAgain } from './buyAgain';
import { cpr } from './cpr';
import { ease } from './ease';
import { mfp, mfr } from './factorization';
import { ials } from './ials';
import { itemKnn } from './itemknn';
import { pop } from './pop';
import { recentEase } from './recentEase';
import { trending } from './trending';
import { nnEdrc, nnGk, nnPc } from './userNeighbours';

/** The built-in models by id. Settings, help and tables follow this table. */
export const models = {
  bpr,
  ease,
  ials,
  recent: recentEase,
  itemknn: itemKnn,
  cpr,
  mfp,
  nngk: nnGk,
  nnedrc: nnEdrc,
  mfr,
  nnpc: nnPc,
  pop,
  trending,
  again: buyAgain,
};
