//nolint:misspell // The words are French.
package capture

const frenchSigns = `regles consignes le la les est et que de des du un une pas ne n l d c j qu pour avec dans sur jamais toujours utilise ce cette ca mais
	tu je nous en sont au aux il qui peux pourquoi sans doit tous notre plus non merci stp touche on a`

var french = grammar{refine: refineFrench, lists: []wordList{
	{filler, `ok bon et mais ah alors salut bonjour merci aussi maintenant ensuite puis donc oui super`},
	{softens, `stp svp s_il_te_plait s_il_vous_plait surtout`},
	{sequel, `^maintenant ^ensuite ^puis`},
	{notes, `pour_info au_fait a_noter note_que attention sache_que rappel pour_rappel important$ pour_contexte`},
	{objects, `non en_fait attends pardon faux$ correction`},
	{denies, `^non ^faux$`},
	{polite, `peux_tu tu_peux pourrais_tu tu_pourrais pouvez_vous est_ce_que_tu_peux merci_de j_aimerais_que_tu
		je_veux_que_tu`},
	{joins, `et donc`},
	{breaks, `mais parce_que sans_toucher`},
	{asks, `^pourquoi ^comment ^ou ^quel* ^combien ^est_ce ^qu_est_ce ^c_est_quoi ^y_a_t_il`},
	{orders, `^ajout* ^corrig* ^repare* ^cree* ^fais ^ecris ^ecrivez ^lance* ^execute* ^verifie* ^regarde* ^explique*
		^montre* ^change ^supprime* ^enleve* ^cherche* ^mets ^implemente* ^renomme* ^deplace* ^dis ^donne* ^genere*
		^refactor* ^relance* ^teste ^aide*`},
	{directs, `^utilis* ^garde* ^reponds ^repondez ^respecte* ^toujours ^privilegie* ^prefere ^demande_moi ^reste
		^parle* ^uniquement ^tutoie* en_francais en_anglais`},
	{forbids, `^jamais ^evit* ^pas_de ^pas_d ^plus_de ^aucun* ^arrete_de ^arrete_d ^ne_pas ^ne_jamais ^ne_plus ^interdit
		^interdiction ^sans`},
	{obliges, `doit doivent dois interdit* obligatoire* il_ne_faut faut_pas faut_toujours imperati* on_ne_peut_pas
		autorise* le_droit`},
	{advises, `devrai* il_faut`},
	{prefers, `je_prefere on_prefere je_prefererais je_ne_veux je_veux_pas on_ne_veut je_n_aime_pas`},
	{hedges, `peut_etre sais_pas je_pense je_crois on_dirait semble on_pourrait un_jour je_me_demande hesite aucune_idee
		sans_doute`},
	{condition, `^si ^quand ^avant_de ^lorsque ^chaque_fois`},
	{lasting, `desormais dorenavant a_partir_de_maintenant a_l_avenir`},
	{habitual | forever, `toujours jamais`},
	{habitual, `chaque_fois avant_chaque apres_chaque avant_de_commit* dans_ce_projet dans_ce_repo chez_nous
		systematiquement`},
	{generic, `tout tous toute toutes chaque`},
	{limits, `seulement uniquement maximum minimum`},
	{taskBound, `pour_l_instant pour_le_moment aujourdhui cette_pr cette_tache ce_ticket`},
	{contrasts, `au_lieu plutot_que et_non et_pas`},
	{decides, `decide choisi on_part_sur on_reste_sur on_garde on_va_utiliser opte retenu tranche on_passe_a acte$`},
	{scopes, `touche_pas touchez_pas sans_toucher pas_toucher hors_perimetre hors_scope hors_sujet perimetre ^ignore*
		^concentre* ^limite_toi fait_pas_partie autre_pr plus_tard tel_quel tranquille de_cote t_occupe_pas pas_besoin
		pas_la_peine`},
	{corrects, `j_ai_dit t_ai_dit je_voulais_dire je_parlais trompe* ^oublie c_est_faux ^ce_n_est_pas ^c_est_pas
		^mauvais* tu_confonds deja_dit deja_demande`},
	{states, `se_trouve se_trouvent tourne tournent s_appelle signifie veut_dire utilise est_dans sont_dans est_sur
		heberge* date_limite echeance livraison vont_dans`},
	{copula, `est sont fait font`},
	{named, `lundi mardi mercredi jeudi vendredi janvier fevrier mars avril mai juin juillet aout septembre octobre
		novembre decembre prod production preprod staging client* anglais francais base serveur port version branche
		table depot`},
	{ours, `notre nos mon ma mes nous`},
	{custom, `on_utilise on_n_utilise nous_utilisons on_travaille on_ecrit on_deploie on_ne_fait on_est_sur on_ne`},
	{deictic, `^ca ^c ^ce ^cela ^il_y_a ^voici`},
	{speaker, `^je ^j`},
	{past, `hier etait avait semaine_derniere j_ai`},
	{trouble, `echou* erreur* plante* casse* bug* bloque* marche_pas marche_plus fonctionne_pas fonctionne_plus lent
		lente bizarre vide renvoie crash* mais_pas affiche s_affiche apparait`},
	{chat, `merci super genial parfait nickel bien top cafe mdr bravo`},
	{reports, `dit ecrit$ selon indique`},
	{artefact, `erreur message sortie log mail ca$`},
	{embedsQuestion, `pourquoi comment`},
	{ruleList, `regle regles consignes conventions contraintes`},
	{factList, `contexte`},
	{assents, `d_accord continue ca_marche c_est_bon fais_le allez_y merci_beaucoup tres_bien nickel ca_me_va`},
	{idiom, `pas_de_souci* pas_de_souci pas_de_soucis pas_de_probleme pas_grave comme_toujours jamais_vu pas_mal
		comprends_pas t_inquiete toujours_pas`},
}}

func refineFrench(c *clause) {
	// "Ne" opens a clause only where there is no subject, so in an imperative.
	if listed("ne n", c.word(0)) && !c.has(trouble|idiom) || c.has(orders|directs) && listed("pas jamais plus", c.word(1)) {
		c.cues |= forbids
	}
	markFragment(c)
}
