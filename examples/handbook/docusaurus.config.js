const groundwire = process.env.GROUNDWIRE_PUBLIC_URL || 'http://127.0.0.1:8000';

export default {
  title: 'Rover Handbook (sample)',
  url: 'https://handbook.example.org',
  baseUrl: '/',
  onBrokenAnchors: 'throw',
  presets: [['classic', {docs: {routeBasePath: '/'}, blog: false}]],
  scripts: [
    {src: `${groundwire}/widget.js`, defer: true, 'data-name': 'Rover tutor', 'data-personas': ''},
  ],
  themeConfig: {
    navbar: {title: 'Rover Handbook'},
    announcementBar: {
      content: 'A sample site. The robot and all its figures are invented.',
      isCloseable: false,
    },
  },
};
