//nolint:misspell // The words are Portuguese.
package capture

const portugueseSigns = `regras o os as é e que de em nao um uma por para pra com do da dos das no na nunca sempre usa use esta isso esse essa mas
	voce estamos usamos so sem agora pode como muito ja nada favor sao deve tem vamos todos nosso nossa gente ao fica mexa a me`

var portuguese = grammar{refine: refinePortuguese, lists: []wordList{
	{filler, `ok bom e mas ah oi ola obrigado valeu tambem agora entao beleza depois`},
	{softens, `por_favor`},
	{sequel, `^agora ^depois`},
	{notes, `alias a_proposito so_pra_saber so_para_saber lembre_que lembra_que lembrando obs importante$ para_contexto
		pra_constar so_pra_voce_saber`},
	{objects, `nao$ na_verdade espera pera errado$ correcao opa`},
	{denies, `^nao$ ^errado$`},
	{polite, `pode voce_pode poderia podes consegue quero_que preciso_que`},
	{joins, `e entao`},
	{breaks, `mas porque sem_mexer`},
	{asks, `^por_que ^qual ^quais ^onde ^quem ^quanto* ^o_que ^sera ^como_funciona ^sabe`},
	{orders, `^adicion* ^corrig* ^corrija ^conserta ^arruma ^cria ^crie ^faz ^faca ^escrev* ^roda ^rode ^execut* ^revis*
		^olha ^veja ^ve ^explica ^explique ^mostr* ^muda ^mude ^apag* ^remov* ^procur* ^atualiz* ^implement* ^renome*
		^gera ^gere ^refator* ^coloca ^me_ajuda ^da_uma`},
	{directs, `^use ^usa ^usar ^utiliz* ^mantenha ^mantem ^respond* ^siga ^sempre ^so ^apenas ^somente ^pergunt*
		^prefira ^fale em_ingles em_portugues`},
	{forbids, `^nunca ^jamais ^evit* ^nada_de ^pare_de ^para_de ^proibido ^sem`},
	{obliges, `deve devem tem_que tem_de precisa_ser precisam proibido obrigatorio nao_pode nao_podem nao_podemos
		permitid*`},
	{advises, `deveria* precisa`},
	{prefers, `prefiro preferimos nao_quero nao_queremos nao_gosto`},
	{hedges, `talvez quem_sabe nao_sei acho_que parece poderiamos algum_dia pensando sei_la`},
	{condition, `^se ^quando ^antes_de ^depois_de ^toda_vez`},
	{lasting, `a_partir_de_agora de_agora_em_diante daqui_pra_frente daqui_para_frente daqui_em_diante no_futuro`},
	{habitual | forever, `sempre nunca jamais`},
	{habitual, `toda_vez antes_de_cada antes_de_fazer antes_de_commitar neste_projeto nesse_projeto neste_repo`},
	{generic, `todo toda todos todas cada qualquer`},
	{limits, `so apenas somente maximo minimo`},
	{taskBound, `por_enquanto por_ora hoje neste_pr nesse_pr nesta_tarefa nessa_tarefa`},
	{contrasts, `em_vez_de ao_inves_de e_nao e_sim`},
	{decides, `decidido decidimos decidi decidiu escolhemos combinamos vamos_de vamos_com vamos_usar vamos_ficar
		ficamos_com optamos fechamos vai_usar fechou_com fechado_com escolheu`},
	{scopes, `nao_mexa nao_mexe nao_toque sem_mexer fora_do_escopo fora_de_escopo escopo ^ignor* ^foca ^foque ^concentr*
		nao_faz_parte outro_pr pra_depois para_depois como_esta nao_precisa fica_de_fora`},
	{corrects, `eu_disse eu_falei ja_falei quis_dizer me_enganei errei ^esquece ^esqueca nao_é_isso esta_errado$
		ta_errado$ ^nao_é eu_pedi`},
	{states, `fica_em fica_no fica_na ficam esta_em esta_no esta_na roda_em roda_no roda_na se_chama significa usa prazo
		entrega temos hospedad* pertence`},
	{copula, `é sao esta estao tem`},
	{named, `segunda terca quarta quinta sexta janeiro fevereiro marco abril maio junho julho agosto setembro outubro
		novembro dezembro producao homologacao staging cliente* ingles portugues banco servidor porta versao branch
		tabela repo`},
	{ours, `noss* meu minha a_gente`},
	{custom, `usamos utilizamos trabalhamos escrevemos fazemos seguimos gente_usa gente_nao_usa`},
	{deictic, `^isso ^isto ^esta ^ta ^é ^ele ^ela`},
	{speaker, `^eu ^estou ^to ^tenho ^vou`},
	{past, `ontem foi era estava semana_passada fiz ficou`},
	{trouble, `falh* erro* quebr* trava* nao_funciona lento lenta estranho vazio vazia retorna nao_carrega bug caiu
		dando aparece mostra em_branco demora`},
	{chat, `obrigad* valeu otimo perfeito legal bom boa show kkk* cafe almoco`},
	{reports, `diz disse escreveu segundo falou`},
	{artefact, `erro mensagem saida log email isso$`},
	{embedsQuestion, `por_que como onde`},
	{ruleList, `regra regras convencoes restricoes`},
	{factList, `contexto`},
	{assents, `pode_ser pode_seguir pode_fazer pode_continuar continue muito_obrigado tudo_bem ta_bom manda_ver
		vai_em_frente`},
	{idiom, `sem_problema* sem_problemas sem_pressa nao_tem_problema como_sempre nunca_vi nao_entendi nao_entendo
		nao_importa nao_se_preocupe$ precisa_se_preocupar nao_precisa_se_preocupar`},
}}

func refinePortuguese(c *clause) {
	// The negative imperative is "não" and a verb with no subject.
	verb := c.word(1)
	if c.word(0) == "nao" && !c.has(trouble|hedges|idiom|copula|past) && hasAnySuffix(verb, "e", "a", "ar", "er", "ir", "es", "as", "az", "oe") &&
		!listed("aparece acontece existe consegue ha da", verb) {
		c.cues |= forbids
	}
	markFragment(c)
}
