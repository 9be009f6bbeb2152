import type { CSSProperties, ReactElement, ReactNode } from 'react';

const TABLE: CSSProperties = { width: '100%', borderCollapse: 'collapse', textAlign: 'left' };
const CAPTION: CSSProperties = { textAlign: 'left', fontWeight: 700, padding: '12px 0 4px' };
const CELL: CSSProperties = { padding: '3px 16px 3px 0', borderTop: '1px solid #8884', whiteSpace: 'nowrap' };

interface TableProps {
  caption: string;
  columns: readonly string[];
  rows: readonly { id: string; cells: readonly ReactNode[] }[];
}

export function Table({ caption, columns, rows }: TableProps): ReactElement {
  return (
    <div style={{ overflowX: 'auto' }}>
      <table style={TABLE}>
        <caption style={CAPTION}>{caption}</caption>
        {rows.length > 0 && (
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column} style={CELL}>
                  {column}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(({ id, cells }) => (
            <tr key={id}>
              {columns.map((column, index) => (
                <td key={column} style={CELL}>
                  {cells[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
