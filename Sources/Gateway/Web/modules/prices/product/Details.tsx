import type { Product } from "api-types";
import { Button, Card, Facts, formatDate, formatDateTime, formatMoney, Link, t } from "kit";
import { departmentName } from "../parts/departments";

export function Details({ product }: { product: Product }) {
  return (
    <Card>
      {product.description && <p className="prose">{product.description}</p>}
      <Facts
        facts={[
          [
            t("Shop"),
            <Link key="shop" to={product.url}>
              {product.shop}
            </Link>,
          ],
          [t("Title"), product.title],
          [t("Seller"), product.seller],
          [t("Brand"), product.brand],
          [t("Department"), product.department && departmentName(product.department)],
          [t("Category"), product.categoryPath?.replaceAll(" > ", " › ")],
          [t("Barcode"), product.gtin],
          [t("List price"), product.listPrice && formatMoney(product.listPrice)],
          [t("Shipping"), product.shipping && formatMoney(product.shipping)],
          [t("Exchange rate of"), product.converted && formatDate(product.converted.rateDate)],
          [t("People tracking it"), product.trackers],
          [t("Next check"), formatDateTime(product.check.nextAt)],
        ]}
      />
      <Button small kind="quiet" icon="smartwatch" to={`/glance?product=${product.id}`}>
        {t("Open at a glance")}
      </Button>
    </Card>
  );
}
