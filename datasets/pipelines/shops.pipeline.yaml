# Each sale's share of its shop's revenue: withColumn calls among a filter, a join and a sort.
name: shops
input:
  schema: "sale bigint, shop int, price decimal(6,2), quantity int, address struct<city: string, zip: string>"
  rows: 1000
steps:
  - {fillna: 1, columns: [quantity]}
  - {column: net, expr: "price * quantity"}
  - {column: gross, expr: "round(net * 1.2, 2)"}
  - {filter: "net > 10"}
  - {column: address, field: zip, expr: "lpad(address.zip, 5, '0')"}
  - {select: [sale, shop, gross, "address.*"]}
  - sql: >
      SELECT * FROM frame
      JOIN (SELECT shop, sum(gross) AS total FROM frame GROUP BY shop) totals USING (shop)
  - {column: share, expr: "round(gross / total, 4)"}
  - {drop: total}
  - {sort: [shop, share DESC]}
