summary: Few enough cells to follow through many Spark releases, from 3.2 on.
sweeps:
  - workload: add-columns
    strategies: [with-column, layered]
    params: {columns: [50, 200], depth: 1}
  - workload: add-columns
    strategies: [with-column, layered]
    params: {columns: 50, depth: 6}
  - workload: pivot
    strategies: [with-column, select, native, two-phase]
    params: {columns: 100, rows: 20000}
  - workload: json-cleanse
    strategies: [overwrite-struct, with-field-chain, flattened, rebuild-struct, map]
    params: {depth: 3, rows: 100}
