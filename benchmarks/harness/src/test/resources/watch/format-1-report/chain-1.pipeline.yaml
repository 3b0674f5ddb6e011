# Captured from job.py:5 to 11.
# Generated rows stand in for the frame that the chain began with, and for its plan.
# Literals are stand-ins, except for single digits, window frames and formats.
# Not captured: a UDF at job.py:5. The pipeline has a stand-in.
name: chain-1
input: {schema: 'id bigint, name string, address struct<zip: string>'}
steps:
- {column: loud, expr: 'if(isnull(name), NULL, CAST(1 AS string))'}
- {column: address, field: zip, expr: '''10'''}
- {column: rank, expr: RANK() OVER (PARTITION BY name ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)}
- {rename: rank, to: position}
- {drop: loud}
- {column: size, expr: length(name)}
- {column: c0, expr: (id * CAST(0 AS BIGINT))}
- {column: c1, expr: (id * CAST(1 AS BIGINT))}
- {column: c2, expr: (id * CAST(2 AS BIGINT))}
- {column: c3, expr: (id * CAST(3 AS BIGINT))}
- {column: c4, expr: (id * CAST(4 AS BIGINT))}
- {column: c5, expr: (id * CAST(5 AS BIGINT))}
- {column: c6, expr: (id * CAST(6 AS BIGINT))}
- {column: c7, expr: (id * CAST(7 AS BIGINT))}
- {column: c8, expr: (id * CAST(8 AS BIGINT))}
- {column: c9, expr: (id * CAST(9 AS BIGINT))}
- {column: c10, expr: (id * CAST(21 AS BIGINT))}
- {column: c11, expr: (id * CAST(22 AS BIGINT))}
- {column: c12, expr: (id * CAST(23 AS BIGINT))}
- {column: c13, expr: (id * CAST(24 AS BIGINT))}
- {column: c14, expr: (id * CAST(25 AS BIGINT))}
- {column: c15, expr: (id * CAST(26 AS BIGINT))}
- {column: c16, expr: (id * CAST(27 AS BIGINT))}
- {column: c17, expr: (id * CAST(28 AS BIGINT))}
- {column: c18, expr: (id * CAST(29 AS BIGINT))}
- {column: c19, expr: (id * CAST(30 AS BIGINT))}
- {column: c20, expr: (id * CAST(31 AS BIGINT))}
- {column: c21, expr: (id * CAST(32 AS BIGINT))}
- {column: c22, expr: (id * CAST(33 AS BIGINT))}
- {column: c23, expr: (id * CAST(34 AS BIGINT))}
- {column: c24, expr: (id * CAST(35 AS BIGINT))}
- {column: c25, expr: (id * CAST(36 AS BIGINT))}
- {column: c26, expr: (id * CAST(37 AS BIGINT))}
- {column: c27, expr: (id * CAST(38 AS BIGINT))}
- {column: c28, expr: (id * CAST(39 AS BIGINT))}
- {column: c29, expr: (id * CAST(40 AS BIGINT))}
- {column: c30, expr: (id * CAST(41 AS BIGINT))}
- {column: c31, expr: (id * CAST(42 AS BIGINT))}
- {column: c32, expr: (id * CAST(43 AS BIGINT))}
- {column: c33, expr: (id * CAST(44 AS BIGINT))}
- {column: c34, expr: (id * CAST(45 AS BIGINT))}
- {column: c35, expr: (id * CAST(46 AS BIGINT))}
- {column: c36, expr: (id * CAST(47 AS BIGINT))}
- {column: c37, expr: (id * CAST(48 AS BIGINT))}
- {column: c38, expr: (id * CAST(49 AS BIGINT))}
- {column: c39, expr: (id * CAST(50 AS BIGINT))}
- {column: c40, expr: (id * CAST(51 AS BIGINT))}
- {column: c41, expr: (id * CAST(52 AS BIGINT))}
- {column: c42, expr: (id * CAST(53 AS BIGINT))}
- {column: c43, expr: (id * CAST(54 AS BIGINT))}
- {column: c44, expr: (id * CAST(55 AS BIGINT))}
- {column: c45, expr: (id * CAST(56 AS BIGINT))}
- {column: c46, expr: (id * CAST(57 AS BIGINT))}
- {column: c47, expr: (id * CAST(58 AS BIGINT))}
- {column: c48, expr: (id * CAST(59 AS BIGINT))}
- {column: c49, expr: (id * CAST(60 AS BIGINT))}
