# Prices an order line: one step for each withColumn, withColumnRenamed or drop call.
name: orders
input:
  schema: order_id bigint, customer int, unit_price decimal(8,2), quantity int, region string, placed date
  rows: 1000
steps:
  - {column: region, expr: "coalesce(lpad(region, 3, '0'), 'none')"}
  - {column: subtotal, expr: "unit_price * quantity"}
  - {column: discount, expr: "CASE WHEN quantity >= 50 THEN 0.10 WHEN quantity >= 10 THEN 0.05 ELSE 0 END"}
  - {column: subtotal, expr: "round(subtotal * (1 - discount), 2)"}
  - {column: shipping, expr: "IF(subtotal > 500, 0, 4.95)"}
  - {column: total, expr: "subtotal + shipping"}
  - {column: quarter, expr: "concat(year(placed), '-Q', quarter(placed))"}
  - {column: customer_total, expr: "sum(total) OVER (PARTITION BY customer)"}
  - {rename: placed, to: order_date}
  - {drop: discount}
