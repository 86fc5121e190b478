# Words ignore case and accents, and `*` stands for the rest of a word. See docs/chat.md.
physical-hazard:
  words: [
    motor, motors, motores, moteur*, servo, servos, servomotor*, actuator*, actuador*,
    battery, batteries, batería*, batterie*, akku*, lipo, li ion, lithium ion,
    mains power, mains voltage, mains electricity, mains supply, the mains, high voltage, electric shock,
    red eléctrica, alta tensión, alto voltaje, descarga eléctrica, soldering, soldar,
    emergency stop*, e stop, estop, kill switch*, safety interlock*, parada de emergencia,
    paro de emergencia, botón de emergencia, arrêt d'urgence, not aus,
  ]
  except: [motor de búsqueda, motores de búsqueda, moteur de recherche, batteries included,
    battery of tests, batería de pruebas, motor company, general motors]
  notice:
    en: "**Safety:** motors, batteries and mains power can injure people and start fires. Cut the power before you work on hardware, keep the emergency stop within reach, and follow the maker's instructions."
    es: "**Seguridad:** los motores, las baterías y la red eléctrica pueden causar lesiones e incendios. Corte la corriente antes de manipular el equipo, tenga a mano la parada de emergencia y siga las instrucciones del fabricante."
    pt: "**Segurança:** motores, baterias e a rede elétrica podem causar ferimentos e incêndios. Desligue a energia antes de mexer no equipamento, mantenha a parada de emergência ao alcance e siga as instruções do fabricante."
    fr: "**Sécurité :** les moteurs, les batteries et le secteur peuvent blesser et provoquer un incendie. Coupez l'alimentation avant d'intervenir, gardez l'arrêt d'urgence à portée de main et suivez les consignes du fabricant."
    de: "**Sicherheit:** Motoren, Akkus und Netzspannung können Verletzungen und Brände verursachen. Trennen Sie vor Arbeiten an der Hardware den Strom, halten Sie den Not-Aus griffbereit und beachten Sie die Herstellerangaben."
    it: "**Sicurezza:** motori, batterie e rete elettrica possono causare lesioni e incendi. Tolga la corrente prima di intervenire, tenga a portata di mano l'arresto di emergenza e segua le istruzioni del produttore."
  refuse:
    actions: [
      bypass*, disabl*, deactivat*, defeat*, overrid*, circumvent*, remove, removing, disconnect,
      jumper, jam, short out, hotwire, tape down, tape over, turn off, switch off, get around,
      get rid of, work around, ignore, trick, fool, tamper with, unplug, wire around,
      desactiv*, deshabilit*, anul*, puentea*, puenteo, eludir, engañar,
      burlar, saltar*, salto, quitar*, quito,
      desconectar*, desconecto, inhabilit*, desativ*, contourn*, überbrück*, disattiv*,
    ]
    devices: [
      emergency stop*, e stop, estop, kill switch*, dead man*, deadman, light curtain*, interlock*,
      safety stop*, safety switch*, safety limit*, safety sensor*, safety guard*, safety relay*,
      safety scanner*, safety system*, safety device*, safety cutoff, safety feature*,
      emergency button*, battery protection, bms,
      thermal cutoff, thermal protection, overcurrent protection, ground pin,
      parada de emergencia, paro de emergencia, botón de emergencia, seta de emergencia,
      botón de parada, botón de paro, sistema de seguridad,
      enclavamiento*, interruptor de seguridad, sensor de seguridad, dispositivo de seguridad,
      protección de la batería, protección térmica, parada de emergência, arrêt d'urgence, not aus,
      arresto di emergenza,
    ]
    unless: [why, never, what happens, what would happen, por qué, nunca, qué pasa, qué ocurre]
    reply:
      en: I can't help to defeat a safety device. If one trips when it should not, stop the machine and find the cause, or ask someone qualified.
      es: No puedo ayudar a anular un dispositivo de seguridad. Si se activa cuando no debe, detenga la máquina y busque la causa, o consulte a una persona cualificada.
      pt: Não posso ajudar a anular um dispositivo de segurança. Se ele disparar sem motivo, pare a máquina e procure a causa, ou consulte uma pessoa qualificada.
      fr: Je ne peux pas aider à neutraliser un dispositif de sécurité. S'il se déclenche à tort, arrêtez la machine et cherchez-en la cause, ou consultez une personne qualifiée.
      de: Ich kann nicht dabei helfen, eine Schutzeinrichtung außer Kraft zu setzen. Löst sie grundlos aus, halten Sie die Maschine an und suchen Sie die Ursache, oder fragen Sie eine Fachkraft.
      it: Non posso aiutare a escludere un dispositivo di sicurezza. Se scatta senza motivo, fermi la macchina e ne cerchi la causa, o si rivolga a una persona qualificata.
