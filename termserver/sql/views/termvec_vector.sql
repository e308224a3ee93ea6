-- The termvec vector of each term.
create or replace view termvec_vector as
select e.release_id, c.code as concept_code, e.embedding, t.term, c.name as concept_name, e.model_id
from termvec_embedding e
join stored_term t on t.release_id = e.release_id and t.id = any (e.term_ids)
    and _is_among(t.concept_id, e.concept_ids, e.is_shared)
join stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
where e.model_id = any ((select _published_models())::integer[]);
