export default {
  title: 'Rover Handbook (sample)',
  url: 'https://handbook.example.org',
  baseUrl: '/',
  onBrokenAnchors: 'throw',
  presets: [['classic', {docs: {routeBasePath: '/'}, blog: false}]],
  themeConfig: {
    navbar: {title: 'Rover Handbook'},
    announcementBar: {
      content: 'A sample site. The robot and all its figures are invented.',
      isCloseable: false,
    },
  },
};
