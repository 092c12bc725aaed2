import type { Cell } from '../numbers.js';
import { type CsvValue, csvLine } from './csv.js';

/** A reader sees one rounded cell where the CSV file has exact values, often in several fields. */
export interface Column<Row> {
  title: string;
  numeric: boolean;
  /** A narrow screen leaves it out. */
  isMinor?: boolean;
  /** Absent for a column that only the CSV file has. */
  cell?: (row: Row) => Cell;
  fields: string[];
  values: (row: Row) => CsvValue[];
}

export interface Caption {
  /** In lower case with hyphens: it names the file. */
  name: string;
  title: string;
  /** How the numbers were made. */
  note: string;
  /** Whether it only repeats others in this run. The page and the terminal leave it out; scripts still get it, and its file. */
  isRedundant?: boolean;
}

export interface Table extends Caption {
  columns: Pick<Column<never>, 'title' | 'numeric' | 'isMinor'>[];
  rows: Cell[][];
  csv: string;
}

/** `undefined` without rows, so that a table with no data appears nowhere. */
export function table<Row>(caption: Caption, rows: readonly Row[], columns: Column<Row>[]): Table | undefined {
  if (rows.length === 0) return undefined;
  const shown = columns.flatMap(({ cell, ...column }) => (cell ? [{ ...column, cell }] : []));
  const lines = rows.map((row) => csvLine(columns.flatMap((column) => column.values(row))));
  return {
    ...caption,
    columns: shown,
    rows: rows.map((row) => shown.map(({ cell }) => cell(row))),
    csv: csvLine(columns.flatMap((column) => column.fields)) + lines.join(''),
  };
}
