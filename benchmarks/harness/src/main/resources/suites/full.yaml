summary: Thousands of columns and millions of rows. Allow a night.
forks: 5
timeout: 120s
sweeps:
  - workload: add-columns
    params: {columns: [10, 50, 100, 200, 400, 1000, 2000, 5000], depth: [1, 2, 5, 10, 30]}
  - workload: add-columns
    params: {columns: [10, 100], depth: [1, 5], rows: [100000, 1000000, 5000000]}
  - workload: pivot
    params:
      columns: [10, 100, 300, 1000, 3000]
      rows: [1000, 200000]
      groups: 1000
      aggregate: [sum, avg, count, max-string]
  - workload: pivot
    params: {columns: 100, measures: [1, 5], rows: 2000000, groups: 1000, values: [given, discovered]}
  - workload: price-paid
    params: {columns: [11, 100, 1000], rows: [1000, 100000, 1000000]}
  - workload: json-cleanse
    params: {rows: [5, 1000, 100000, 1000000]}
  - workload: enrich-rows
    params: {rows: [10, 100, 400, 2000], columns: [2, 20]}
  - {workload: cast-columns, params: {columns: &wide [10, 100, 300, 1000, 3000]}}
  - {workload: rename-columns, params: {columns: *wide}}
  - {workload: drop-columns, params: {columns: *wide}}
  - {workload: wide-sum, params: {columns: *wide}}
  - {workload: filtered-aliases, params: {columns: [5, 10, 15, 20, 30, 100]}}
  - {workload: overwrite-column, params: {steps: [5, 25, 100, 200]}}
  - {workload: window-columns, params: {columns: [10, 100, 1000], rows: [1000, 1000000]}}
  - {workload: struct-fields, params: {columns: [1, 3, 10, 100], depth: [1, 2, 3, 5]}}
other-workloads: true
