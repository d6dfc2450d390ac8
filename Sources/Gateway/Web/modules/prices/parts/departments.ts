import type { ProductDepartment } from "api-types";
import { type IconName, t } from "kit";

export const departments: Record<ProductDepartment, { name: string; icon: IconName }> = {
  electronics: { name: t("Electronics"), icon: "headphones" },
  computers: { name: t("Computers"), icon: "keyboard" },
  phones: { name: t("Phones"), icon: "phone" },
  "video-games": { name: t("Video games"), icon: "display" },
  appliances: { name: t("Appliances"), icon: "cup-hot" },
  "home-kitchen": { name: t("Home and kitchen"), icon: "egg-fried" },
  furniture: { name: t("Furniture"), icon: "lamp" },
  garden: { name: t("Garden"), icon: "bag" },
  tools: { name: t("Tools"), icon: "bag" },
  automotive: { name: t("Car and motorbike"), icon: "bag" },
  clothing: { name: t("Clothing"), icon: "bag" },
  shoes: { name: t("Shoes"), icon: "bag" },
  accessories: { name: t("Accessories"), icon: "smartwatch" },
  beauty: { name: t("Beauty"), icon: "stars" },
  health: { name: t("Health"), icon: "bag" },
  groceries: { name: t("Groceries"), icon: "egg-fried" },
  baby: { name: t("Baby"), icon: "puzzle" },
  toys: { name: t("Toys"), icon: "puzzle" },
  sports: { name: t("Sports"), icon: "bicycle" },
  pets: { name: t("Pets"), icon: "bag" },
  books: { name: t("Books"), icon: "book" },
  "music-film": { name: t("Music and film"), icon: "headphones" },
  office: { name: t("Office"), icon: "keyboard" },
};

/** A later server may know more departments. */
export const departmentName = (id: ProductDepartment) => departments[id]?.name ?? id;
