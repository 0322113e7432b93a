import type { Catalog } from '../../catalog/catalog.ts';
import type { Transaction } from '../../install/transaction.ts';
import type { Finding } from '../../support/finding.ts';

export interface Examination {
  catalog: Catalog;
  transaction: Transaction;
}

/** A check reads the disk and never the network. Each finding has a stable code, a place and a fix. */
export type Check = (examination: Examination) => Finding[] | Promise<Finding[]>;
