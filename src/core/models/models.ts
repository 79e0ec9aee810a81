import { bpr } from './bpr';
import { cpr } from './cpr';
import { ease } from './ease';
import { ials } from './ials';
import { itemKnn } from './itemknn';
import { pop } from './pop';

/** The built-in models by id. Settings, help, tables, Auto and Blend follow this table. */
export const models = {
  bpr,
  ease,
  ials,
  itemknn: itemKnn,
  cpr,
  pop,
};
