import { expect, test } from 'vitest';
import { tablesInDump } from '../../src/data/mysql-rows.js';

test("MySQL's dump gives each row with its nulls, its empty texts and its markup as they are", () => {
  const xml = `<?xml version="1.0"?>
<mysqldump xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<database name="shop">
	<table_data name="empty">
	</table_data>
	<table_data name="orders">
	<row>
		<field name="id">007</field>
		<field name="note">a &lt;b&gt;</field>
		<field name="coupon"></field>
		<field name="paid" xsi:nil="true" />
	</row>
	</table_data>
</database>
</mysqldump>`;
  expect(tablesInDump(xml)).toEqual([
    { name: 'empty', rows: [] },
    { name: 'orders', rows: [{ id: '007', note: 'a <b>', coupon: '', paid: null }] },
  ]);
});
