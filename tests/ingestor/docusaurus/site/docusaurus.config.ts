import type {Config} from '@docusaurus/types';
import type * as Preset from '@docusaurus/preset-classic';

const baseUrl = process.env.BASE_URL ?? '/book/';

const config: Config = {
  title: 'Routing cases',
  url: 'https://example.org', // baseUrl: '/commented-out/',
  baseUrl,
  onBrokenLinks: 'ignore',
  i18n: {
    defaultLocale: 'en',
    locales: ['en', 'es-MX'],
    localeConfigs: {'es-MX': {path: 'spanish'}},
  },
  plugins: ['./record.js'],
  presets: [
    [
      'classic',
      {
        docs: {sidebarPath: './sidebars.ts'},
        blog: false,
      } satisfies Preset.Options,
    ],
  ],
};

export default config;
