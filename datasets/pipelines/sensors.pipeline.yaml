# Steps that a careless rewrite gets wrong: a dotted name, a lambda that hides a column, a scratch
# column used twice, a random value read twice, and a generator.
name: sensors
input:
  schema: "`sensor.id` int, readings array<double>, x double"
  rows: 1000
steps:
  - {column: scratch, expr: "x / 100"}
  - {column: readings, expr: "transform(readings, x -> x + scratch)"}
  - {column: scratch, expr: "`sensor.id` % 4"}
  - {column: Zone, expr: "concat('zone ', scratch)"}
  - {column: draw, expr: "rand()"}
  - {column: split, expr: "IF(draw < 0.8, 'train', 'test')"}
  - {column: reading, expr: "explode(readings)"}
  - {column: peak, expr: "max(reading) OVER (PARTITION BY zone)"}
  - {rename: sensor.id, to: sensor id}
  - {drop: scratch}
