const fs = require('node:fs');

// Writes down each page's source and route, for regenerate.py.
module.exports = ({i18n}) => ({
  name: 'record',
  allContentLoaded({allContent}) {
    const {loadedVersions} = allContent['docusaurus-plugin-content-docs'].default;
    const pages = loadedVersions.flatMap((version) => version.docs);
    fs.writeFileSync(`pages-${i18n.currentLocale}.json`, JSON.stringify(pages));
  },
});
