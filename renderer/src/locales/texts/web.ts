import type { Translation } from "../translation";

export const en = {};

export const zh: Translation<typeof en> = {};
