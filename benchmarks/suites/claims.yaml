summary: The sizes at which our strategies meet the usual advice, and published claims are tested.
timeout: 120s
sweeps:
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: [10, 25, 50, 100, 200, 400, 800], depth: 1}
  - workload: add-columns
    strategies: [with-column, layered]
    params: {columns: 400, depth: 10}
  - workload: add-columns
    strategies: [with-column, select, layered]
    params: {columns: 50, depth: [2, 4, 6, 8, 25]}
  - workload: pivot
    strategies: [with-column]
    params: {columns: [30, 100, 300, 1000], rows: 1000}
  - workload: pivot
    strategies: [select, native, two-phase]
    params: {columns: [30, 100, 300, 1000, 3000], rows: 1000}
  - workload: pivot
    strategies: [select, native, two-phase]
    params: {columns: 1000, rows: 200000, groups: 1000, aggregate: sum}
  - workload: enrich-rows
    strategies: [union-chain, create-dataframe]
    params: {rows: [25, 100, 400]}
