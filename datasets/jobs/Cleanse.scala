import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._

/** Cleans a wide export of text, with a few calls for each of its columns. */
object Cleanse {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val squeeze = udf((text: String) => Option(text).map(_.trim.replaceAll(" +", " ")))
    val amount = udf((text: String) => Option(text).map(_.filter(_.isDigit)).filter(_.nonEmpty).map(_.toLong))
    val texts = (1 to 50).map(n => s"Text $n")
    val amounts = (1 to 30).map(n => s"Amount $n")
    val raw = spark.range(20000).select(
      (texts ++ amounts).map(name => concat(lit(" x  "), pmod(hash(col("id"), lit(name)), lit(50))).as(name)): _*)

    var frame = raw
    for (name <- texts) {
      frame = frame.withColumn(name, squeeze(col(name)))
      frame = frame.withColumn(name, when(col(name).isin("x 0", "N/A"), null).otherwise(col(name)))
    }
    for (name <- amounts) {
      frame = frame.withColumn(name, amount(col(name)))
    }
    for (name <- texts ++ amounts) {
      frame = frame.withColumnRenamed(name, name.toLowerCase.replace(' ', '_'))
    }
    val clean = frame

    println("rows and checksum: " + clean.agg(count("*"), sum(hash(clean.columns.map(col).toSeq: _*))).first())
    spark.stop()
  }
}
