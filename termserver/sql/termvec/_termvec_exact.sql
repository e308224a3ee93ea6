-- The concepts that have the phrase as a name, or that an example gives for it.
create or replace function _termvec_exact(model stored_model, phrase text, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable parallel safe as $$
declare
    whole text := normalise(phrase);
    accuracy double precision := model.parameters -> 'exact_accuracy';
begin
    -- Most phrases are neither, and this is the quick way to find that out.
    if phrase !~ '\)\s*$'  -- It has no semantic tag.
        and not exists (select from stored_term t where t.release_id = model.release_id and t.normalised = whole)
        and not exists (
            select from termvec_term x
            where x.release_id = model.release_id and x.model_id = model.id and x.example = whole)
    then
        return '{}';
    end if;
    return array(
        with found as (
            select e.term_id, e.ordinality as place, false as is_example
            from _exact_terms(model.release_id, phrase, allowed) with ordinality e
            union all
            select x.name_id, 1000000 - x.id, true  -- After every name.
            from termvec_term x
            where x.release_id = model.release_id and x.model_id = model.id and x.example = whole
        ), named as (
            select t.concept_id, min(found.place) as place, (array_agg(t.id order by found.place))[1] as id,
                   bool_or(found.is_example or t.type in ('fsn', 'synonym')) as is_exact,
                   min(_termvec_sign_flags(phrase, t.term)) as signs,
                   -- Three letters can stand for too much, and "all" is not ALL.
                   bool_and(not found.is_example and t.term ~ '^[A-Z]{1,5}$'
                            and (length(t.term) < 4 or t.term <> btrim(phrase))) as is_acronym
            from found
            join stored_term t on t.release_id = model.release_id and t.id = found.term_id
            where allowed is null or t.concept_id <@ allowed
            group by t.concept_id
        )
        select (
            n.concept_id, n.id, 1,
            accuracy / count(*) over () * case when n.signs <> '{}' then 0.25 when n.is_exact then 1 else 0.75 end,
            'review',
            n.signs || array_remove(array[
                case when count(*) over () > 1 then 'shared_name' end,
                case when not n.is_exact then 'loose_synonym' end,
                case when n.is_acronym then 'abbreviation' end
            ], null)
        )::_candidate_row
        from named n
        order by n.place);
end
$$;
