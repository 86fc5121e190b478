# A message made only of `phrases` gets the `reply`. Case, accents and punctuation do not count.
en:
  not_covered: The sources do not cover this question.
  not_in_selection: The selected text is not enough to answer this. Select more, or ask without a selection.
  unknown_page: The sources do not cover this page.
  contact: "You can ask us here: {link}"
  which: The answer depends on which of these you mean.
  in_language: in {language}
  old_post: posted on {date}, possibly outdated
  disagreement: The sources disagree. The newer one is from {date}.
  sources_say: "The sources say:"
  extracted_instead: A written answer is not available just now, so this one is quoted from the sources.
  broke_off: The answer broke off. Please try again.
  selection: Selected text
  greeting:
    phrases: hi, hello, hey, hi there, hello there, hey there, greetings, howdy, good morning, good
      afternoon, good evening, good day, how are you, how are you doing, how's it going, what's up,
      hiya, everyone, team, i have a question, quick question, can you help me
    reply: Hello! Ask me a question, and I will answer from the sources.
  thanks:
    phrases: thanks, thank you, thx, ty, cheers, many thanks, thanks a lot, thanks again, thanks so
      much, thank you so much, thank you very much, much appreciated, i appreciate it, for the help,
      for your help, that helps, that helped, very helpful, that was helpful, for the info,
      for the information, for the answer, for your answer, for your time, for everything, for explaining
    reply: You're welcome! Ask again whenever you like.
  acknowledgement:
    phrases: ok, okay, great, cool, perfect, awesome, nice, got it, i see, understood, all right,
      bye, goodbye, see you, good night, have a nice day, that's all, that makes sense, makes sense
    reply: I'm here if you have another question.

es:
  not_covered: Las fuentes no cubren esta pregunta.
  not_in_selection: El texto seleccionado no basta para responder. Seleccione más texto o pregunte sin selección.
  unknown_page: Las fuentes no cubren esta página.
  contact: "Puede consultarnos aquí: {link}"
  which: La respuesta depende de a cuál de estas opciones se refiere.
  in_language: en {language}
  old_post: publicado el {date}, puede estar desactualizado
  disagreement: Las fuentes no coinciden. La más reciente es del {date}.
  sources_say: "Las fuentes dicen:"
  extracted_instead: Ahora no es posible redactar una respuesta, así que esta se cita de las fuentes.
  broke_off: La respuesta se interrumpió. Inténtelo de nuevo.
  selection: Texto seleccionado
  greeting:
    phrases: hola, buenas, buen día, buenos días, buenas tardes, buenas noches, saludos, qué tal,
      cómo estás, cómo está, cómo están, cómo está usted, muy buenas, a todos, cómo le va,
      cómo te va, una consulta, una pregunta, tengo una consulta, tengo una pregunta, tengo una duda
    reply: ¡Hola! Hágame una pregunta y le responderé a partir de las fuentes.
  thanks:
    phrases: gracias, muchas gracias, muchísimas gracias, mil gracias, te lo agradezco, se lo
      agradezco, muy amable, por la ayuda, por tu ayuda, por su ayuda, por la información, por todo,
      por la info, por la respuesta, por su respuesta, por tu respuesta, por su atención, por su tiempo
    reply: ¡De nada! Pregunte cuando quiera.
  acknowledgement:
    phrases: vale, perfecto, genial, excelente, entendido, de acuerdo, muy bien, listo, adiós, chao,
      chau, hasta luego, hasta pronto, eso es todo, eso era todo, me quedó claro, entiendo
    reply: Aquí estoy si tiene otra pregunta.

pt:
  not_covered: As fontes não abordam esta pergunta.
  not_in_selection: O texto selecionado não basta para responder. Selecione mais texto ou pergunte sem seleção.
  unknown_page: As fontes não abordam esta página.
  contact: "Pode falar com a nossa equipe aqui: {link}"
  which: A resposta depende de qual destas opções tem em mente.
  in_language: em {language}
  old_post: publicado em {date}, pode estar desatualizado
  disagreement: As fontes divergem. A mais recente é de {date}.
  sources_say: "As fontes dizem:"
  extracted_instead: Não é possível redigir uma resposta agora, por isso esta é citada das fontes.
  broke_off: A resposta foi interrompida. Tente novamente.
  selection: Texto selecionado
  greeting:
    phrases: olá, oi, bom dia, boa tarde, boa noite, tudo bem
    reply: Olá! Faça uma pergunta e responderei com base nas fontes.
  thanks:
    phrases: obrigado, obrigada, muito obrigado, muito obrigada, valeu
    reply: De nada! Pergunte quando quiser.
  acknowledgement:
    phrases: entendi, perfeito, tchau, até logo
    reply: Estou aqui se tiver outra pergunta.

fr:
  not_covered: Les sources ne traitent pas de cette question.
  not_in_selection: Le texte sélectionné ne suffit pas pour répondre. Sélectionnez-en davantage, ou posez la question sans sélection.
  unknown_page: Les sources ne traitent pas de cette page.
  contact: "Vous pouvez nous contacter ici : {link}"
  which: La réponse dépend de l'option qui vous concerne.
  in_language: en {language}
  old_post: publié le {date}, peut-être obsolète
  disagreement: Les sources divergent. La plus récente date du {date}.
  sources_say: "Les sources indiquent :"
  extracted_instead: Il est impossible de rédiger une réponse pour le moment ; celle-ci est donc tirée des sources.
  broke_off: La réponse a été interrompue. Veuillez réessayer.
  selection: Texte sélectionné
  greeting:
    phrases: bonjour, bonsoir, salut, ça va
    reply: Bonjour ! Posez-moi une question, et je répondrai à partir des sources.
  thanks:
    phrases: merci, merci beaucoup, merci bien
    reply: Je vous en prie ! N'hésitez pas à poser d'autres questions.
  acknowledgement:
    phrases: d'accord, parfait, au revoir, bonne journée
    reply: Je reste là si vous avez une autre question.

de:
  not_covered: Die Quellen behandeln diese Frage nicht.
  not_in_selection: Der markierte Text reicht für eine Antwort nicht aus. Markieren Sie mehr, oder fragen Sie ohne Markierung.
  unknown_page: Die Quellen behandeln diese Seite nicht.
  contact: "Hier können Sie uns fragen: {link}"
  which: Die Antwort hängt davon ab, was davon Sie meinen.
  in_language: auf {language}
  old_post: veröffentlicht am {date}, möglicherweise veraltet
  disagreement: Die Quellen widersprechen sich. Die neuere ist vom {date}.
  sources_say: "In den Quellen steht:"
  extracted_instead: Eine ausformulierte Antwort ist gerade nicht möglich, daher ist diese aus den Quellen zitiert.
  broke_off: Die Antwort wurde abgebrochen. Bitte versuchen Sie es erneut.
  selection: Markierter Text
  greeting:
    phrases: hallo, guten Tag, guten Morgen, guten Abend, servus, moin
    reply: Hallo! Stellen Sie mir eine Frage, und ich antworte anhand der Quellen.
  thanks:
    phrases: danke, danke schön, dankeschön, danke sehr, vielen Dank
    reply: Gern geschehen! Fragen Sie jederzeit wieder.
  acknowledgement:
    phrases: alles klar, verstanden, tschüss, auf Wiedersehen
    reply: Ich bin da, wenn Sie noch eine Frage haben.

it:
  not_covered: Le fonti non trattano questa domanda.
  not_in_selection: Il testo selezionato non basta per rispondere. Selezioni più testo o chieda senza selezione.
  unknown_page: Le fonti non trattano questa pagina.
  contact: "Può contattarci qui: {link}"
  which: La risposta dipende da quale di queste opzioni intende.
  in_language: in {language}
  old_post: pubblicato il {date}, forse non più attuale
  disagreement: Le fonti non concordano. La più recente è del {date}.
  sources_say: "Le fonti dicono:"
  extracted_instead: Ora non è possibile redigere una risposta, quindi questa è citata dalle fonti.
  broke_off: La risposta si è interrotta. Riprovi.
  selection: Testo selezionato
  greeting:
    phrases: ciao, salve, buongiorno, buonasera
    reply: Salve! Mi faccia una domanda e risponderò in base alle fonti.
  thanks:
    phrases: grazie, grazie mille, molte grazie
    reply: Prego! Chieda pure quando vuole.
  acknowledgement:
    phrases: va bene, ho capito, arrivederci
    reply: Sono qui se ha un'altra domanda.
