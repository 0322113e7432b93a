import type { Catalog } from '../../catalog/catalog.ts';
import type { Transaction } from '../../install/transaction.ts';
import type { Finding } from '../../support/finding.ts';

/** A check reads the disk and never the network. Each finding has a stable code, a place and a hint. */
export type Check = (input: CheckInput) => Finding[] | Promise<Finding[]>;

export interface CheckInput extends Pick<Transaction, 'project' | 'config' | 'lock' | 'receipt'> {
  catalog: Catalog;
}
