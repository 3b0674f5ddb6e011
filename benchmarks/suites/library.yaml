summary: The library against Spark's own calls, and against hand-written selects.
timeout: 120s
sweeps:
  - workload: add-columns
    strategies: [with-column, layered, hand-written]
    params: {columns: 400, depth: [1, 10]}
  - workload: guarded-columns
    params: {columns: 400}
  - workload: schema-in-loop
    strategies: [read-each-step, layered]
    params: {columns: 400}
  - workload: add-columns
    strategies: [with-column, layered]
    params: {columns: 5, depth: [1, 5]}
  # Each step reads the one before. With 400 added columns, Spark overflows its stack either way.
  - workload: add-columns
    strategies: [with-column, layered]
    params: {columns: 100, depth: 100}
  - workload: overwrite-column
    strategies: [with-column, layered]
    params: {steps: 400}
  - workload: pivot
    strategies: [native, two-phase]
    params: {columns: [10, 100], rows: 20000, aggregate: [sum, max-string]}
  - workload: pivot
    strategies: [native, two-phase]
    params: {columns: 1000, rows: 20000, aggregate: sum}
  - workload: pivot
    strategies: [native, two-phase]
    params: {columns: 1000, rows: 200000, groups: 1000, aggregate: [sum, max-string]}
