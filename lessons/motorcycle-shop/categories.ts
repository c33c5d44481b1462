export const categories = { merchandise: 'Merchandise', bikes: 'Bikes', repairs: 'Repairs' };
export type Category = keyof typeof categories;
export const categoryKeys = Object.keys(categories) as Category[];

export const streams = { ...categories, total: 'Total' };
export type Stream = keyof typeof streams;
export const streamKeys = Object.keys(streams) as Stream[];

/** A row for each day. `sale` is 1 on a sale day and 0 on an ordinary one. */
export type Days = Record<Category | 'sale', readonly number[]>;

const ordinaryWords =
  /^(?:(?:no|non|not|off)[\s_-]*(?:a |on )?(?:sale|promo)|regular|normal|ordinary|off$)/i;
const saleWords = /^(?:(?:on|store[\s_-]?wide)[\s_-]*)?(?:sale|promo)|^(?:on|x)$/i;

/** How a student's file is read. */
export const variables = {
  merchandise: {
    label: 'Merchandise',
    support: 'nonNegative',
    headings: ['merch', 'mdse', 'goods', 'gear', 'accessor', 'apparel', 'cloth', 'retail'],
  },
  bikes: {
    label: 'Bikes',
    support: 'nonNegative',
    headings: ['bike', 'moto', 'cycle', 'vehicle'],
  },
  repairs: {
    label: 'Repairs',
    support: 'nonNegative',
    headings: ['rep', 'servic', 'workshop', 'mainten', 'garage'],
  },
  sale: {
    label: 'Sale day',
    support: 'binary',
    headings: ['sale', 'issale', 'onsale', 'promo', 'storewide', 'discount', 'campaign', 'event'],
    read(cell: string): number | undefined {
      if (ordinaryWords.test(cell)) return 0;
      return saleWords.test(cell) ? 1 : undefined;
    },
  },
} as const;
