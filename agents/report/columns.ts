interface Layout {
  gap?: string;
  /** A wider cell pushes the rest of its own row along, and no other. */
  maxWidth?: number;
  widthOf?: (cell: string) => number;
}

/** Rows as lines whose columns line up in a fixed-width font. */
export function aligned(rows: string[][], layout: Layout = {}): string[] {
  const { gap = '  ', maxWidth = Infinity, widthOf = (cell) => cell.length } = layout;
  const widest = (column: number) => rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0);
  const widths = (rows[0] ?? []).slice(0, -1).map((_, column) => Math.min(widest(column), maxWidth));
  const padded = (cell: string, column: number) =>
    cell + ' '.repeat(Math.max((widths[column] ?? 0) - widthOf(cell), 0));
  return rows.map((row) => row.map(padded).join(gap).trimEnd());
}
