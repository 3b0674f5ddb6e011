summary: Every strategy at small sizes that reach all its branches. The check command runs it.
forks: 1
sweeps:
  - {workload: add-columns, params: {columns: 60, depth: [1, 3]}}
  - workload: pivot
    params: {columns: 12, measures: 2, rows: 300, aggregate: [sum, avg, count, min, max, max-string]}
  - {workload: pivot, params: {columns: 100, rows: 300, values: discovered, aggregate: max-string}}
  - {workload: price-paid, params: {columns: [0, 11]}}
  - {workload: json-cleanse, params: {depth: [1, 5], rows: 200}}
  - {workload: enrich-rows, params: {rows: 11, columns: 3}}
  - {workload: cast-columns, params: {columns: 12}}
  - {workload: rename-columns, params: {columns: 12}}
  - {workload: drop-columns, params: {columns: 12}}
  - {workload: wide-sum, params: {columns: 11}}
  - {workload: filtered-aliases, params: {columns: 6}}
  - {workload: overwrite-column, params: {steps: 20}}
  - {workload: window-columns, params: {columns: 6}}
  - {workload: struct-fields, params: {columns: 2, depth: [1, 3]}}
other-workloads: true
