import type { Feature } from "../../app/feature";
import { ReceiptCard } from "./ReceiptCard";

export const receipts: Feature = { name: "receipts", receipt: ReceiptCard };
